export interface Replacement {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** The one replacement that turns `old` into `wanted`, if they differ. */
export function difference(old: string, wanted: string): Replacement | undefined {
  const shorter = Math.min(old.length, wanted.length);
  const splitsPair = (at: number) =>
    /^(?:\r\n|[\ud800-\udbff][\udc00-\udfff])$/.test(old.slice(at - 1, at + 1));
  let start = 0;
  while (start < shorter && old[start] === wanted[start]) {
    start++;
  }
  start -= Number(splitsPair(start));
  let kept = 0;
  while (start + kept < shorter && old.at(-1 - kept) === wanted.at(-1 - kept)) {
    kept++;
  }
  kept -= Number(splitsPair(old.length - kept));
  const text = wanted.slice(start, wanted.length - kept);
  return old === wanted
    ? undefined
    : { rangeOffset: start, rangeLength: old.length - kept - start, text };
}
