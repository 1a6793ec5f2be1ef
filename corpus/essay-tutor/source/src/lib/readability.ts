const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’-][\p{L}\p{M}\p{N}]+)*/gu;
const SENTENCE_END = /[.!?]['"’”)]{0,3}$/;
const ABBREVIATIONS = new Set(['mr.', 'mrs.', 'ms.', 'dr.', 'st.', 'e.g.', 'i.e.', 'p.', 'pp.']);

const LONG_SENTENCE_WORDS = 35;
const MIN_SAMPLE_WORDS = 100;

const GRADE_BANDS = [
  { from: 26, name: 'Convincing' },
  { from: 21, name: 'Thoughtful' },
  { from: 16, name: 'Clear' },
  { from: 11, name: 'Explained' },
  { from: 6, name: 'Supported' },
  { from: 1, name: 'Simple' }
];

export function words(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** A line break also ends a sentence, so that a title does not run into the opening line. */
export function sentences(text: string): string[] {
  const found: string[] = [];
  for (const line of text.split('\n')) {
    let current: string[] = [];
    for (const piece of line.trim().split(/\s+/)) {
      current.push(piece);
      if (SENTENCE_END.test(piece) && !ABBREVIATIONS.has(piece.toLowerCase())) {
        found.push(current.join(' '));
        current = [];
      }
    }
    found.push(current.join(' '));
  }
  return found.filter((sentence) => words(sentence).length > 0);
}

export function longSentences(text: string): string[] {
  return sentences(text).filter((sentence) => words(sentence).length > LONG_SENTENCE_WORDS);
}

/** An estimate from runs of vowels: the last "e" is silent in "theme" and sounded in "fable". */
function syllables(word: string): number {
  const lower = word.toLowerCase();
  const runs = lower.match(/[aeiouy]+/g)?.length ?? 0;
  const silentE = /[^aeiouy]e$/.test(lower) && !/[^aeiouy]le$/.test(lower);
  return Math.max(1, silentE ? runs - 1 : runs);
}

/** The Flesch-Kincaid grade as an age from 6 to 18, or null for a draft too short to judge. */
export function readingAge(text: string): number | null {
  const all = words(text);
  if (all.length < MIN_SAMPLE_WORDS) return null;

  const wordsPerSentence = all.length / sentences(text).length;
  const syllablesPerWord = all.reduce((sum, word) => sum + syllables(word), 0) / all.length;
  const grade = 0.39 * wordsPerSentence + 11.8 * syllablesPerWord - 15.59;
  return Math.min(18, Math.max(6, Math.round(grade + 5)));
}

export function gradeBand(markOutOf30: number): string {
  return GRADE_BANDS.find((band) => markOutOf30 >= band.from)?.name ?? 'Ungraded';
}
