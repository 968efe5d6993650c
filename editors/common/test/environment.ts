type Variable = "CHROMIUM" | "CODE_SERVER" | "EXTENSIONS_HOME" | "PUZZLE_LS_BINARY";

/** A value that `editors/test` passes down. */
export function requiredVariable(name: Variable): string {
  const value = process.env[name];
  if (!value) {
    throw new Error(`${name} is not set. Run these tests with editors/test.`);
  }
  return value;
}
