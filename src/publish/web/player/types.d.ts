// What `../mod.rs` writes into the page. Cells are indices in reading order.

interface PageData {
  translations: Partial<Record<string, string>>;
  showsWordList: boolean;
  puzzles: Puzzle[];
}

interface Puzzle {
  id: string;
  heading: string;
  details: string[];
  language: string;
  rules: string[];
  rows: number;
  columns: number;
  /** How far the drawing reaches beyond the grid, in cells. */
  margin: number;
  svg: string;
  secret: string;
}

interface Secret {
  game: SudokuGame | WordGame;
  message: string | null;
}

interface SudokuGame {
  kind: "sudoku";
  /** The name of each digit, from 1. */
  symbols: string[];
  givens: number[];
  solution: number[] | null;
  holes: number[];
  regions: number[][];
  marks: { text: string; cells: number[] }[];
}

interface WordGame {
  kind: "words";
  movement: "straight" | "snake" | "boggle" | "strands";
  wraps: boolean;
  labels: string[];
  letters: string[];
  isListed: boolean;
  words: HiddenWord[];
}

interface HiddenWord {
  text: string;
  clue: string | null;
  paths: number[][];
}

/** What a game gives the page. */
interface Play {
  board: HTMLElement;
  panel: HTMLElement[];
  undo(): void;
  redo(): void;
}
