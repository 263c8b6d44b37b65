// What the library answers about a place in the text. Offsets count as CodeMirror's do.

import type { Losses } from "../answers";

export interface Range {
  start: number;
  end: number;
}

export interface Completions {
  range: Range;
  items: { label: string; text: string; kind: string; detail: string }[];
}

export interface Hover {
  range: Range;
  title: string;
  paragraphs: { text: string; notes: string[] }[];
}

export interface Location {
  file: string;
  is_built_in: boolean;
  range: Range;
}

export interface Heading {
  name: string;
  kind: string;
  detail: string;
  name_range: Range;
  children: Heading[];
}

export interface Edit {
  range: Range;
  text: string;
}

export interface FileEdits {
  file: string;
  edits: Edit[];
}

export interface RuleDraft {
  questions: { title: string; choices: string[]; answer: string }[];
  sentence: string;
  sample: { before: Losses; after: Losses } | null;
}

export interface Meaning {
  item: string;
  replaces: string | null;
  edit: Edit;
}
