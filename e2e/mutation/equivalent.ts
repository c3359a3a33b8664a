/** For each package, the mutants that no test can notice, and why. */
export const EQUIVALENT: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  pipeline: {
    "outputs.ts requestOf: typeof offset === 'number'": 'It narrows a type. Only a number is a safe integer.',
  },
  net: {
    'classify.ts rangesOf: !range': 'It guards a constant table, all of whose ranges parse.',
    'address.ts isInRanges: value !== undefined': 'It narrows a type. Every comparison with undefined is false.',
  },
  outbound: {
    'profile/client-pair.ts readClientPair: certPath === undefined':
      'It narrows a type. A key with no certificate has already been refused.',
    'profile/client-pair.ts readClientPair: keyPath === undefined':
      'It narrows a type. A certificate with no key has already been refused.',
  },
  scope: {
    'scope-file.ts read: date === undefined': 'It narrows a type. Without a date, the time is NaN and is refused too.',
  },
  'cedar-gate': {
    'request.ts fitsLong: digits.length <= LONGEST_LONG':
      'It saves the time of parsing. Digits have no leading zero, so longer ones fail the check of the range too.',
    "request.ts fitsDecimal: typeof value === 'number'":
      'It narrows a type. An argument of this kind has been normalised to a number.',
    'programs.ts compilePolicies: !own':
      'It narrows a type. Cedar has taken these policies already, and a missing program would end in the same denial.',
    'decision.ts policyAt: !policy': 'It narrows a type. Cedar names only the policies that it was given.',
  },
  journal: {
    'journal.ts nameOf: name !== undefined': 'It narrows a type. An event with no key has no body, and is refused too.',
    'verify/chain.ts eventOf: name !== undefined': 'It narrows a type. An event with one member has a name.',
    'verify/inspect.ts inspectJournal: last === undefined':
      'It narrows a type. The reader has already refused a journal with no record.',
  },
};
