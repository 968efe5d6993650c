/** A value that `editors/test` passes down. */
export function requiredVariable(name: "CHROMIUM" | "CODE_SERVER" | "PUZZLE_LS_BINARY"): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set. Run these tests with editors/test.`);
  }
  return value;
}
