// What the words around a value say of it. Each word is reduced to its cue, and patterns read the cues from the start of
// the value's sentence to the end of the reply. `@` is the value, `#` is another candidate, and `¶` ends a sentence.

const CUES = Object.entries({
  ANSWER: 'answer 答案',
  BEST: 'best result solution output optimal final largest smallest maximum minimum 结果 最大 最小 最好',
  GET: 'get gets obtain gives giving yields becomes remains stays → -> \\to \\rightarrow 得到 变成 变为',
  IS: 'is are was be = : ： 是 为',
  IT: 'it this that which i 这',
  'IT IS': "it's that's i'm it’s that’s i’m",
  SO: 'so thus hence therefore 所以 因此',
  NO: 'no none nothing neither nor without 没',
  NOT: `not never cannot too fails exceeds bad wrong incorrect invalid illegal impossible unreachable reject rejected ruled
    nicht pas 不 非 无法 错 ❌ ✗`,
  BETTER: 'better larger smaller more further beat beaten improve improved exceed exceeding 更 再 超过',
  BUT: 'but however wait actually hmm oops mistake correction sorry scratch ignore disregard retract 但 但是 等等',
  MAYBE: 'maybe perhaps possibly probably likely might seems think guess unsure whether bound ? ？ 吗 可能 也许 大概',
  OR: 'or vs alternatively 或 或者 还是',
  IF: 'if unless suppose assume assuming ignoring initially option example doubt 如果 假设',
  THAN: `than beats from below above about around roughly approximately nearly almost near close except consider check try
    tried thought 比 于 试 约`,
  SIGN: 'x plus minus times half twice reverse reversed followed thousand million billion percent 加 减 乘 千 万 亿',
  COUNT: 'move moves stick sticks place places positions digit digits letter swaps cost needs requires 需 步 根 位',
  FINE: 'correct right valid unique minimal maximal here verified confirmed boxed reachable achievable',
  ';': '; — – because since ， ； 因为',
  '(': '( （',
  ',': ', 、',
}).flatMap(([cue, words]) => words.split(/\s+/).map((word) => [word, cue] as const));
const CUE_OF = new Map(CUES);

/** Chinese is written without spaces, so its words are these, and otherwise single characters. */
export const CHINESE_WORDS = CUES.map(([word]) => word).filter((word) => /^\p{sc=Han}{2}/u.test(word));

export function cueOf(word: string): string {
  const lower = word.slice(-20).toLowerCase();
  if (/^(?:[a-z]+|[-)])$/.test(lower) || CUE_OF.has(lower)) return CUE_OF.get(lower) ?? lower;
  return /n['’]t$/.test(lower) ? 'NOT' : /^\p{L}/u.test(word) ? 'word' : /\d/.test(word) ? 'NUMBER' : 'SIGN';
}

/** The first that fits says why a value is not asserted. A denial cancels it earlier on too; a hedge cancels all values. */
const DOUBTS = [
  ['aside', /@ COUNT|(?<!IS |GET )@[^¶]* (?:would|need|BETTER THAN k)|^ to \w+ @/], // At most @ moves.
  ['hedged', /(?:MAYBE|(?:could|may)(?: IT)? IS|(?:^|BEST(?: \w+){0,3}) SO far)[^¶]*@|@[^¶]*MAYBE/], // Perhaps it is @.
  ['hedged', /(?:OR(?: \S+){0,2}|also(?: IS)?|at least|at most) @|@(?: [,;(])? (?:OR|IS also|at least|at most|SO far)/],
  ['listed', /@(?: [,;(¶]| and| then)+ # (?:[,;()¶]|and)/], // @, # and so on.
  ['denied', /\bNOT?(?:(?!, (?:and|the|IT|we|GET|@ IS) |SO|BUT|;)[^¶])*@/], // Two moves cannot reach @.
  ['denied', /(?:@|@[^#]* (?:IT|ANSWER))(?: \w+){0,3} NOT(?! #| NUMBER)/], // @, which is too dear.
  ['denied', /@[^#]*(?:BUT|[,;(¶] NOT(?!(?: IS)? #| NUMBER)|¶ OR|[,;¶] NO [,¶]|NOT \w+ IT|IT back)/], // @. Wait.
  ['denied', /@[^#]*(?:do BETTER|# IS BETTER(?![^¶]*BUT))/], // @. We can do better.
  [
    'aside',
    /(?:(?<!BEST )IF[^¶]*|would GET|THAN(?: IT IS| to)?|anything BUT|rule out|\bk IS|\( [^)¶]+) @|@[^¶]*(?<!BEST )IF/,
  ], // If k is @.
  ['aside', /(?:SIGN(?: of)?|NUMBER|[-#])(?: \()? @/], // 2 × @.
  ['aside', /@(?: \))? (?:(?:[a-z]+ )?SIGN|(?:- )?NUMBER|(?:- |GET |IS )?#)/], // @ + 1, or @ → #.
] as const;

export function doubtIn(cues: string): (typeof DOUBTS)[number][0] | undefined {
  // "It cannot be improved" and "none is larger" deny nothing.
  const withoutPraise = cues.replace(/ NOT?(?: \w+){0,3}? BETTER/g, ' FINE');
  return DOUBTS.find(([, pattern]) => pattern.test(withoutPraise))?.[0];
}

const IS_THE_VALUE = String.raw`(?! COUNT)(?: (?!IS)[\w#]+){0,14} IS(?: IS| SO| \w+ly| still| the \w+)* @`;
const named = (cue: string): RegExp => new RegExp(`${cue}${IS_THE_VALUE}|@ IS (?:the|our|my) (?:BEST )?${cue}`);
const ASSERTIONS = [/@/, /(?:IS|SO[^¶]*) @/, /(?:IT IS|GET)(?: IS| still)* @|^ @ ¶$/, named('BEST'), named('ANSWER')];

/** How plainly a value is asserted, as an index of `ASSERTIONS`. */
export const FIRMNESS = { mentioned: 0, linked: 1, concluded: 2, best: 3, answer: 4 };
export const firmnessOf = (cues: string): number => ASSERTIONS.findLastIndex((way) => way.test(cues));
