"""Cuts the first chunk of a gzipped Flight Recorder file down to a few kilobytes, as a seed for the fuzzer.

It keeps a few events of each type that heapcast's sources name, with only the constants and metadata
that those need. Usage: shrink_recording.py RECORDING.jfr.gz >SEED
"""

import gzip
import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

HEADER = 68
EVENTS_OF_A_TYPE = {"jdk.GCPhaseConcurrent": 40, "jdk.GCPhasePause": 12, "jdk.ZRelocationSetGroup": 12}
USUAL_EVENTS = 6
FIXED_SIZES = {"boolean": 1, "byte": 1, "float": 4, "double": 8}
ATTRIBUTES = ("name", "id", "class", "constantPool", "dimension", "value")
ANNOTATIONS = ("jdk.jfr.Timespan", "jdk.jfr.Timestamp")
Key = tuple[int, int]


@dataclass
class Element:
    name: str
    attributes: dict[str, str]
    children: list["Element"]


def packed(*numbers: int) -> bytes:
    out = bytearray()
    for number in numbers:
        for _ in range(8):
            if number < 0x80:
                break
            out.append(number & 0x7F | 0x80)
            number >>= 7
        out.append(number)
    return bytes(out)


def event(body: bytes) -> bytes:
    size = len(body) + 3
    return bytes([size & 0x7F | 0x80, size >> 7 & 0x7F | 0x80, size >> 14]) + body


class Reader:
    def __init__(self, data: bytes, at: int) -> None:
        self.data, self.at = data, at

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size:self.at]

    def number(self) -> int:
        value = 0
        for shift in range(0, 56, 7):
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        return value | self.take(1)[0] << 56

    def text(self) -> str | int:
        """A number stands for a constant."""
        form = self.take(1)[0]
        if form <= 2:
            return self.number() if form == 2 else ""
        size = self.number()
        if form == 4:
            return "".join(chr(self.number()) for _ in range(size))
        return self.take(size).decode("latin1")

    def element(self, words: list[str]) -> Element:
        name = words[self.number()]
        attributes = {words[self.number()]: words[self.number()] for _ in range(self.number())}
        return Element(name, attributes, [self.element(words) for _ in range(self.number())])


class Chunk:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.events: list[tuple[int, int, int]] = []
        reader = Reader(data, HEADER)
        while reader.at < int.from_bytes(data[8:16], "big"):
            end = reader.at + reader.number()
            self.events.append((reader.number(), reader.at, end))
            reader.at = end
        reader.at = max(start for kind, start, _ in self.events if kind == 0)
        for _ in range(3):
            reader.number()
        words = [str(reader.text()) for _ in range(reader.number())]
        self.types = {int(each.attributes["id"]): each for each in reader.element(words).children[0].children}
        self.constants: dict[Key, tuple[bytes, list[Key]]] = {}
        for kind, start, _ in self.events:
            if kind == 1:
                self.read_pools(Reader(data, start))

    def name(self, kind: int | str) -> str:
        return self.types[int(kind)].attributes["name"]

    def fields(self, kind: int) -> list[Element]:
        return [each for each in self.types[kind].children if each.name == "field"]

    def read_pools(self, reader: Reader) -> None:
        for _ in range(4):
            reader.number()
        for _ in range(reader.number()):
            kind = reader.number()
            for _ in range(reader.number()):
                key, start = reader.number(), reader.at
                used = self.walk(kind, reader)
                self.constants[kind, key] = self.data[start:reader.at], used

    def walk(self, kind: int, reader: Reader) -> list[Key]:
        """Passes a value, and returns the constants that it uses."""
        if self.name(kind) == "java.lang.String":
            text = reader.text()
            return [(kind, text)] if isinstance(text, int) else []
        if self.name(kind) in FIXED_SIZES:
            reader.take(FIXED_SIZES[self.name(kind)])
        elif not self.fields(kind):
            reader.number()
        used: list[Key] = []
        for field in self.fields(kind):
            inner, pooled = int(field.attributes["class"]), "constantPool" in field.attributes
            for _ in range(reader.number() if "dimension" in field.attributes else 1):
                used += [(inner, reader.number())] if pooled else self.walk(inner, reader)
        return used

    def metadata(self, kinds: list[int]) -> bytes:
        kinds += [kind for kind in self.types if self.name(kind) in ANNOTATIONS]
        for kind in kinds:
            kinds += {int(field.attributes["class"]) for field in self.fields(kind)} - set(kinds)
        words: dict[str, int] = {}

        def write(element: Element) -> bytes:
            pairs = [word for pair in element.attributes.items() if pair[0] in ATTRIBUTES for word in pair]
            parts = [
                write(child) for child in element.children
                if child.name in ("metadata", "class", "field")
                or self.name(child.attributes["class"]) in ANNOTATIONS
            ]
            name, *rest = (words.setdefault(word, len(words)) for word in [element.name, *pairs])
            return packed(name, len(rest) // 2, *rest, len(parts)) + b"".join(parts)

        classes = [self.types[kind] for kind in sorted(set(kinds))]
        tree = write(Element("root", {}, [Element("metadata", {}, classes)]))
        table = b"".join(packed(3, len(word)) + word.encode() for word in words)
        return event(packed(0, 0, 0, 0, len(words)) + table + tree)

    def shrunk(self, names: set[str]) -> bytes:
        counts: Counter[int] = Counter()
        body = b""
        used: list[Key] = []
        for kind, start, end in self.events:
            if kind <= 1 or self.name(kind) not in names:
                continue
            value = self.data[start:end]
            if self.name(kind).endswith("Flag"):
                if not any(name.encode() in value for name in names if not name.startswith("jdk.")):
                    continue
            elif counts[kind] >= EVENTS_OF_A_TYPE.get(self.name(kind), USUAL_EVENTS) or len(value) > 1000:
                continue
            counts[kind] += 1
            body += event(packed(kind) + value)
            used += self.walk(kind, Reader(value, 0))
        pools = b""
        kept: set[Key] = set()
        for key in used:
            if key in self.constants and key not in kept and len(self.constants[key][0]) < 100:
                kept.add(key)
                pools += packed(key[0], 1, key[1]) + self.constants[key][0]
                used += self.constants[key][1]
        body += event(packed(1, 0, 0, 0, 0, len(kept)) + pools) + self.metadata(list(counts))
        return self.data[:8] + (HEADER + len(body)).to_bytes(8, "big") + self.data[16:HEADER] + body


def names_in_sources() -> set[str]:
    """Of event types, and of flags."""
    tools = Path(__file__).resolve().parents[2]
    sources = [*tools.glob("**/jfr/*.cpp"), *tools.glob("collectors/*/record*.cpp")]
    text = "".join(source.read_text() for source in sources)
    return {*re.findall(r'"(jdk\.\w+)"', text), *re.findall(r'(?:flag|number|word)\("(\w+)"', text)}


if __name__ == "__main__":
    sys.stdout.buffer.write(Chunk(gzip.decompress(Path(sys.argv[1]).read_bytes())).shrunk(names_in_sources()))
