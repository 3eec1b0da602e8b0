const OPENINGS = ['', 'Note: ', 'Remember that ', 'In general, ', 'As a rule '];
const SUBJECTS = ['the user', 'User'];
const ADVERBS = ['', 'really ', 'always ', 'strongly ', 'generally '];
const VERBS = ['prefers', 'likes', 'favours', 'wants'];
const OBJECTS = ['dark mode', 'the dark theme', 'dark mode in the editor', 'to use dark mode.'];

/** 800 ways to state one preference. */
export const rewordings = (): string[] =>
  [
    OPENINGS,
    SUBJECTS.map((subject) => `${subject} `),
    ADVERBS,
    VERBS.map((verb) => `${verb} `),
    OBJECTS,
  ].reduce((starts, parts) => starts.flatMap((start) => parts.map((part) => start + part)));
