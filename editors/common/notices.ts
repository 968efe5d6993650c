// For the build scripts: the licences of all that goes into a download.
//
//   tsx common/notices.ts FOLDER

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { CHECKOUT } from "./wasm/files";

const OF_DATA = ["LICENSE", "data/SCOWL-COPYRIGHT", "data/fonts/OFL.txt"];

interface Package {
  name: string;
  version: string;
  license?: string | null;
  folder: string;
}

function output(program: string, args: string[]): string {
  return execFileSync(program, args, { cwd: CHECKOUT, encoding: "utf8", maxBuffer: Infinity });
}

function crates(): Package[] {
  const metadata = output("cargo", ["metadata", "--locked", "--format-version=1"]);
  type Crate = Package & { manifest_path: string; source: string | null };
  const { packages } = JSON.parse(metadata) as { packages: Crate[] };
  const others = packages.filter(({ source }) => source !== null);
  return others.map((it) => ({ ...it, folder: path.dirname(it.manifest_path) }));
}

function npmPackages(): Package[] {
  const editors = path.join(CHECKOUT, "editors");
  const lock = readFileSync(path.join(editors, "package-lock.json"), "utf8");
  const { packages } = JSON.parse(lock) as { packages: Record<string, Package & { dev?: true }> };
  const shipped = Object.entries(packages).filter(([place, { dev }]) => place && !dev);
  return shipped.map(([place, it]) => ({
    ...it,
    name: place.replace(/.*node_modules\//, ""),
    folder: path.join(editors, place),
  }));
}

function licenceOf({ folder, license }: Package): string {
  const files = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const texts = files
    .filter((it) => it.isFile() && /^(licen[cs]e|copying|notice|unlicense)/i.test(it.name))
    .map(({ name }) => readFileSync(path.join(folder, name), "utf8").trim());
  return [`Licence: ${license ?? "see below"}`, ...texts].join("\n\n");
}

/** Packages that have the same text share one copy of it. */
export function writeNotices(folder: string): void {
  const users = new Map(OF_DATA.map((it) => [readFileSync(path.join(CHECKOUT, it), "utf8"), [it]]));
  const credits = readFileSync(path.join(CHECKOUT, "data", "ldnoobw.txt"), "utf8").match(/^#.*/gm);
  users.set(credits?.join("\n") ?? "", ["data/ldnoobw.txt"]);
  for (const one of [...crates(), ...npmPackages()]) {
    const text = licenceOf(one);
    users.set(text, [...(users.get(text) ?? []), `${one.name} ${one.version}`]);
  }
  const parts = [...users].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}\n`);
  writeFileSync(path.join(folder, "LICENCES.txt"), parts.join("\n"));
}

if (require.main === module) {
  writeNotices(process.argv[2] ?? ".");
}
