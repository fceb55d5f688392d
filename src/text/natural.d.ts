declare module 'natural/lib/natural/stemmers/porter_stemmer.js' {
  type Step = 'stem' | `step${'1a' | '1b' | '1c' | 2 | 3 | 4 | '5a' | '5b'}`;
  const stemmer: Record<Step, (word: string) => string>;
  export default stemmer;
}
