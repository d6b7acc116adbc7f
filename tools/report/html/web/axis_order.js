// Puts the values of a sweep's axes in the order of their size, whatever the order in which they were typed.
/** @import { SweepPage } from "page/data.js" */

/** @type {Record<string, number>[]} an "m" is a size, unless other values of the axis are times */
const unitSystems = [
  { "": 1, "%": 0.01, b: 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 },
  { "": 1, ns: 1e-9, us: 1e-6, ms: 1e-3, s: 1, m: 60, min: 60, h: 3600, d: 86400 },
];

/**
 * @param {string[]} values
 * @returns {number[] | undefined} unless all are quantities of one sort
 */
function magnitudes(values) {
  const parts = values.map((value) =>
    /^(-?[\d.]+(?:e-?\d+)?) ?([a-z%]*?)(?:i?b)?(?:\/s)?$/.exec(value.toLowerCase()),
  );
  return unitSystems
    .map((units) => parts.map((part) => (part ? Number(part[1]) * units[part[2]] : Number.NaN)))
    .find((sizes) => sizes.every(Number.isFinite));
}

/**
 * Names, such as those of collectors, keep their order.
 * @param {SweepPage} page
 * @returns {SweepPage}
 */
export function withSortedAxes(page) {
  const orders = page.axes.map(({ values }) => {
    const sizes = magnitudes(values);
    return [...values.keys()].sort((a, b) => (sizes ? sizes[a] - sizes[b] : 0));
  });
  const places = orders.map((order) => new Map(order.map((typed, place) => [typed, place])));
  return {
    ...page,
    axes: page.axes.map(({ name, values }, axis) => ({ name, values: orders[axis].map((i) => values[i]) })),
    points: page.points.map((point) => ({
      ...point,
      at: point.at.map((typed, axis) => places[axis].get(typed) ?? 0),
    })),
  };
}
