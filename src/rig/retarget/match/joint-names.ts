import { memoize } from '../../memoize.ts';
import type { Joint } from '../../rig.ts';
import type { Side } from '../roles.ts';

/** Tried in order, on a name's words joined by spaces. A plain `arm`, `leg` or `shoulder` may be either of two bones. */
const KINDS = {
  control: /\b(ik|pole|target|ctrl|ctl|control|effector|org|mch)\b/,
  accessory:
    /hair|skirt|ponytail|\b(wings?|ears?|tail|cape|cloak|cloth|coat|sleeve|breast|bust|weapon|prop|sword|shield|socket|antenna|ribbon|heel|dress|robe|scarf|belt|blade|spear|staff|gun)\b|slot\b/,
  end: /\b(end|nub|tip|leaf|top|site)\b/,
  twist: /twist|\broll\b|捩/,
  palm: /metacarpal|\b(in hand|(?<!arm )palm|carpal|finger base)\b/,
  toes: /\b(toes?|ball|toebase)\b|つま先/,
  finger: /thumb|index|middle|pinky|little|finger|\b(ring|mid)\b|指/,
  eye: /^eye( ball)?( \d+)*$|^目$/,
  jaw: /\bjaw\b/,
  hand: /\bhand\b|arm palm|wrist|手首/,
  lowerArm: /(fore|low|lower) ?arm|arm ?low|elbow|radius|ひじ|肘/,
  upperArm: /(up|upper) ?arm|arm ?up|humerus|shldr|腕/,
  arm: /\barm\b/,
  collar: /clavicle|collar|scapula|肩/,
  shoulder: /shoulder/,
  foot: /foot|ankle|足首/,
  lowerLeg: /(low|lower) ?leg|leg ?low|knee|\bshin\b|calf|tibia|ひざ|膝/,
  upperLeg: /(up|upper) ?leg|leg ?up|thigh|femur|^足$/,
  leg: /\bleg\b/,
  head: /\bhead\b|頭/,
  neck: /neck|首/,
  hips: /\bhips?\b|pelvis|下半身/,
  spine: /spine|chest|torso|abdomen|waist|thorax|\bbody\b|上半身/,
};

export type Kind = keyof typeof KINDS;

/** What a joint's name says of it. */
export interface NameHint {
  /** In lower case, without the side and without what the whole skeleton's names share. */
  readonly words: string;
  readonly side?: Side;
  readonly kind?: Kind;
}

const SIDE_WORDS: Record<Side, RegExp> = { left: /^(l|lf|lt|left|左)$/, right: /^(r|rt|right|右)$/ };
/** A side that is written into the next word, as in `lfemur` or `rightarm`. */
const JOINED_SIDE =
  /^(left|right|[lr](?=hip|femur|tibia|foot|toe|clavicle|humerus|radius|wrist|hand|finger|thumb|arm|leg|thigh|shin|knee|elbow|shoulder|up|low|fore|ankle))(.+)/;
/** A word in this share of the names, such as `Bip01` or `DEF`, tells nothing. */
const COMMON = 0.7;
const FEWEST_TO_SHARE = 6;

/** The name without its namespace. */
export function localName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf(':'), name.lastIndexOf('|')) + 1).replace(/^mixamorig\d*/i, '');
}

function wordsOf(name: string): string[] {
  const words =
    localName(name.normalize('NFKC')).match(/[左右]|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+|[^\P{Lo}左右]+/gu) ??
    [];
  return words.flatMap((word) => word.toLowerCase().match(JOINED_SIDE)?.slice(1) ?? word.toLowerCase());
}

export const readNames = /* @__PURE__ */ memoize((joints: readonly Joint[]): NameHint[] => {
  const names = joints.map(({ name }) => wordsOf(name));
  const counts = new Map<string, number>();
  for (const words of names) for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const most = Math.max(COMMON * joints.length, FEWEST_TO_SHARE);
  const kinds = Object.entries(KINDS) as [Kind, RegExp][];
  return names.map((all) => {
    const side = (['left', 'right'] as const).find((one) => all.some((word) => SIDE_WORDS[one].test(word)));
    const words = all
      .filter((word) => (counts.get(word) as number) < most && !(side && SIDE_WORDS[side].test(word)))
      .join(' ');
    return { words, side, kind: kinds.find(([, pattern]) => pattern.test(words))?.[0] };
  });
});
