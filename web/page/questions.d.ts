// What the page may ask of `web/engine`, and what it replies.

export type Row = { word: string; tiles: string[]; pattern: string };
export type Turn = { word: string; patterns: string[] };
export type Game = { mode: string; boards: number; turns: Turn[] };
export type About = { description: string; notes: string[]; length: number; modes: string[] };

export type Conflict = { turn: number; reason: string; corrections: { turn: number; row: Row }[] };
export type Board = { rows: Row[]; won: boolean; answers: string[]; other_words: string[]; notes?: string[]; conflict?: Conflict };
export type Fits = { boards: Board[]; limit: number };
export type Pick = { word: string; cost: string | null };
export type Advice = {
  heading: string;
  standing: string;
  best: Pick | null;
  familiar: Pick | null;
  answer: Pick | null;
  guesses: { word: string; guesses: string | null; left: string; can_win: boolean }[];
};

export type Typed = { mode: string; guesses: string; answer: string };
export type Judged = { row: Row; left: string; skill: string | null; luck: number | null; luck_in_words: string; is_illegal: boolean };
export type Review = {
  summary: [result: string, cost: string];
  note: string | null;
  turns: Judged[];
  own: Row[];
  spoiler_free: [usual: string, highContrast: string];
  line: string | null;
};
export type Outcome = { guesses: number; won: boolean; cost: number; luck: number[]; is_exact: boolean };
export type Averages = { games: number; lost: number; guesses: string; cost: string; luck: string | null; is_exact: boolean };

/** The report's HTML, and the text of each file by its name. */
export type Ranking = { report: string; files: Record<string, string> };
export type SecondGuess = { row: Row; chance: number; left: number; word: string | null; guesses: string | null };
export type SecondGuesses = { rows: SecondGuess[]; name: string; csv: string };

/** Each question's body, and its reply. */
export type Questions = {
  load: [Record<string, string>, About];
  tiles: [{ text: string }, string[]];
  turn: [{ game: Game; text: string }, Turn];
  fits: [Game, Fits];
  advice: [Game, Advice];
  review: [Typed, Review];
  judge: [{ mode: string; games: string }, { line: string; mode: string; outcome: Outcome }[]];
  averages: [{ games: Outcome[] }, { all: Averages; runs: Averages[] }];
  ranking: [object, Ranking];
  scorecard: [{ mode: string; word: string }, string[]];
};

/** What may come before the reply. */
export type News = { task?: string; percent?: number; second_guesses?: SecondGuesses; panic?: string };
export type Upload = { name: string; bytes: Uint8Array };
export type Request = { program: WebAssembly.Module; question: string; files: Upload[] };
