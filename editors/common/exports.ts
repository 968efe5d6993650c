// The forms in which puzzles can be exported.

import type { PrintObjection, PrintParams } from "./protocol";

export interface Choice {
  label: string;
  description?: string;
  params: Partial<PrintParams>;
}

export interface Form extends Choice {
  /** The first is the usual one. */
  extensions: string[];
  /** What follows the name of the source in that of the result. */
  suffix?: string;
  hasPages?: true;
}

export const PRINTED: Form = {
  label: "PDF",
  description: "A book or a sheet, with the answers",
  params: {},
  extensions: ["pdf", "html"],
  hasPages: true,
};

export const FORMS: Form[] = [
  PRINTED,
  {
    label: "Worksheet",
    description: "A PDF with a name line and no answers",
    params: { worksheet: true },
    extensions: ["pdf"],
    suffix: "-worksheet",
    hasPages: true,
  },
  {
    label: "Page to play on",
    description: "One file that opens in any browser",
    params: { to: "web" },
    extensions: ["html"],
    suffix: "-play",
  },
  { label: "PNG images", params: { wordList: true }, extensions: ["png"] },
  {
    label: "PNG images of the answers",
    params: { solution: true },
    extensions: ["png"],
    suffix: "-answer",
  },
  { label: "SVG images", params: { wordList: true }, extensions: ["svg"] },
  {
    label: "SVG images of the answers",
    params: { solution: true },
    extensions: ["svg"],
    suffix: "-answer",
  },
  {
    label: "HTML",
    description: "Pages to print from a browser",
    params: {},
    extensions: ["html"],
    hasPages: true,
  },
];

/** Whether a refusal gives way if the user insists. */
export function canForce(error: unknown): boolean {
  return (error as { data?: Partial<PrintObjection> }).data?.canForce === true;
}
