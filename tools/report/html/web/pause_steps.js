// Why a pause took as long as it did.
/** @import { Pause, UsualPause } from "page/data.js" */
import { human, pauseName } from "page/format.js";

/**
 * What each step does, and the figure of the pause that its time mostly follows.
 * @type {Record<string, {name: string, does: string, follows?: "copied" | "live"}>}
 */
export const steps = {
  pre_evacuate: { name: "Pre evacuate", does: "choosing the regions and retiring the TLABs" },
  merge_heap_roots: {
    name: "Merge heap roots",
    does: "gathering the cards that point into the collected regions",
  },
  evacuate: {
    name: "Evacuate",
    does: "scanning roots and cards, and copying live objects",
    follows: "copied",
  },
  post_evacuate: {
    name: "Post evacuate",
    does: "freeing regions, and repairing those whose objects could not be copied",
  },
  copying: {
    name: "Scan and copy",
    does: "scanning roots and cards, and copying live objects",
    follows: "copied",
  },
  stealing: { name: "Steal work", does: "workers looking for work in each other's queues" },
  terminating: { name: "Wait for others", does: "workers waiting for work, or for the slowest of them" },
  marking: { name: "Mark", does: "marking what the concurrent cycle had not reached" },
  evacuating: {
    name: "Evacuate",
    does: "copying what the concurrent cycle had not copied",
    follows: "copied",
  },
  updating: { name: "Update references", does: "updating the references to moved objects" },
  tracing: {
    name: "Mark and adjust",
    does: "marking every live object and adjusting its references",
    follows: "live",
  },
  moving: { name: "Compact", does: "finding new addresses and moving objects to them", follows: "live" },
  other: { name: "Other", does: "fixed costs, page faults, and work that has no phase of its own" },
};

/** These kinds copy nothing, and only do what cannot be done while the program runs. */
const bookkeeping = /** @type {Record<string, string>} */ ({
  remark: "finishes marking",
  cleanup: "closes a marking cycle",
  init_mark: "starts concurrent marking",
  final_mark: "finishes concurrent marking",
  init_update_refs: "starts the concurrent update of references",
  final_update_refs: "finishes the concurrent update of references",
  final_roots: "closes a cycle that had nothing to evacuate",
});

/**
 * What the pause itself copied. Under Shenandoah, a Final mark only chooses what is copied after it.
 * @param {Pause} pause
 */
export const copiedIn = ({ kind, copied }) => (kind in bookkeeping ? undefined : copied);

/** Within this factor of the mean, a pause counts as usual. */
const usualFactor = 1.25;

/**
 * @param {Pause} pause
 * @param {UsualPause} usual
 */
function lengthSentence({ kind, ms }, usual) {
  const name = `${pauseName(kind)} pause`;
  if (usual.count === 1) return `This is the only ${name} of the run.`;
  const ratio = ms / usual.ms;
  if (ratio > usualFactor) return `It took ${ratio.toFixed(1)} times as long as the usual ${name}.`;
  return `It ${ratio < 1 / usualFactor ? "was shorter than" : "took about as long as"} the usual ${name}.`;
}

/**
 * @param {Pause} pause
 * @param {UsualPause} usual
 * @param {"copied" | "live" | undefined} figure
 */
function causeSentence(pause, usual, figure) {
  const [own, mean] = figure === "copied" ? [pause.copied, usual.copied] : [pause.used?.[1], usual.used[1]];
  if (!figure || !own) return "";
  const innocent = pause.ms > usualFactor * usual.ms && own < 1.1 * mean;
  const beside =
    usual.count > 1
      ? `, against the usual ${human("bytes", mean)}${innocent ? ", which does not explain the extra time" : ""}`
      : "";
  return `It ${figure === "copied" ? "copied" : "kept"} ${human("bytes", own)}${beside}.`;
}

/**
 * @param {Pause} pause
 * @param {UsualPause} usual
 */
function stepSentences(pause, usual) {
  if (!pause.steps) {
    if (pause.kind === "degenerated")
      return ["The heap ran out before the concurrent cycle had finished, so its work was done in a pause."];
    if (pause.kind in bookkeeping) return [`It only ${bookkeeping[pause.kind]}, and copies no objects.`];
    return [
      pause.kind === "other"
        ? "It only switches the collector to its next phase."
        : "Its phases were not recorded.",
    ];
  }
  const long = pause.ms > usualFactor * usual.ms;
  const [[key, ms]] = Object.entries(pause.steps)
    .map(([step, own]) => /** @type {const} */ ([step, own - (long ? (usual.steps[step] ?? 0) : 0)]))
    .sort((a, b) => b[1] - a[1]);
  const { does, follows } = steps[key];
  return [
    `The largest part${long ? " of the extra time" : ""}, ${human("ms", ms)}, went to ${does}.`,
    causeSentence(pause, usual, follows),
  ];
}

/**
 * @param {Pause} pause
 * @param {UsualPause} usual
 * @param {boolean} simulated
 */
export function whyThisLong(pause, usual, simulated) {
  const chance =
    simulated &&
    pause.ms > usualFactor * usual.ms &&
    "The simulation also varies each pause at random, as a real machine does.";
  const trouble = pause.upgraded
    ? "It freed too little, and so went on as a Full GC."
    : pause.evacuation_failed &&
      "There was no room to copy some objects to, and handling this evacuation failure takes longer than copying.";
  return [lengthSentence(pause, usual), ...stepSentences(pause, usual), trouble, chance]
    .filter(Boolean)
    .join(" ");
}
