"""Debian's Tomcat with the application of shop/, under wrk on the loopback interface."""

import shutil
import socket
import subprocess
import time
import urllib.request
from dataclasses import dataclass, replace
from pathlib import Path

from real_runs import log_flag

HOME = Path("/usr/share/tomcat10")
START_LIMIT_S = 60
CONNECTIONS = 12


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


def answers_soon(server: subprocess.Popen[bytes], url: str) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + START_LIMIT_S
    while server.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(url, timeout=START_LIMIT_S).close()
        except OSError:
            time.sleep(0.2)
        else:
            return True
    return False


@dataclass(frozen=True)
class Tomcat:
    """Stands in for a `Program`."""

    load_s: int
    jdk: int
    heap_mib: int
    name: str = "Tomcat"

    def stretched(self, factor: int) -> "Tomcat":
        """Longer by a further `load_s`, which stands for the start, since that does not stretch."""
        return replace(self, load_s=self.load_s * (factor + 1))

    def run(self, java: str, flags: list[str], classes: Path, log: Path) -> bool:
        """Returns whether it served until the end."""
        base = shutil.copytree(Path(__file__).with_name("shop"), classes / "shop", dirs_exist_ok=True)
        port = free_port()
        url = f"http://127.0.0.1:{port}/cart.jsp"
        command = [java, *flags, log_flag(log), "-XX:+ExitOnOutOfMemoryError", f"-Dshop.port={port}"]
        command += [f"-Dcatalina.home={HOME}", f"-Dcatalina.base={base}"]
        command += ["-cp", f"{HOME}/bin/*:{HOME}/lib/*:/usr/share/java/eclipse-jdt-core.jar"]
        command += ["org.apache.catalina.startup.Bootstrap", "start"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
            try:
                if not answers_soon(server, url):
                    return False
                load = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{self.load_s}s", "-s", f"{base}/pace.lua", url]
                subprocess.run(load, stdout=subprocess.DEVNULL, check=True)
                return server.poll() is None
            finally:
                server.terminate()
