// The spaces of a heap whose generations lie side by side.
import { el, fill } from "page/dom.js";
import { human } from "page/format.js";

const spaces = [
  { name: "Eden", colour: "mint" },
  { name: "From", colour: "purple" },
  { name: "To", colour: "purple" },
  { name: "Old", colour: "blue" },
];

/** One box for each space, as wide as its capacity and filled as far as it is used. */
export function spaceBar() {
  const boxes = el("div", { role: "img", "aria-label": "The spaces of the heap" });
  const figures = el("ul");

  /** @param {number[]} kib used and capacity of each space */
  const show = (kib) => {
    const now = spaces.map((space, i) => ({
      ...space,
      used: kib[2 * i] * 1024,
      capacity: kib[2 * i + 1] * 1024,
    }));
    fill(
      boxes,
      ...now.map(({ name, colour, used, capacity }) => {
        const [box, level] = [el("div", { title: name }), el("div")];
        box.style.flexGrow = `${capacity}`;
        Object.assign(level.style, { width: `${(100 * used) / capacity}%`, background: `var(--${colour})` });
        box.append(level);
        return box;
      }),
    );
    fill(
      figures,
      ...now.map(({ name, used, capacity }) =>
        el("li", {}, el("b", {}, name), ` ${human("bytes", used)} of ${human("bytes", capacity)}`),
      ),
    );
  };
  return { element: el("div", { class: "spaces" }, boxes, figures), show };
}
