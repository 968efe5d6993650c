// The build turns the examples into strings.

declare module "*.sudoku" {
  const text: string;
  export default text;
}

declare module "*.wordgrid" {
  const text: string;
  export default text;
}
