import fc from 'fast-check';
import { reflectionScanner } from './index.ts';

const hex = (text) => Buffer.from(text).toString('hex');
const base64 = (text, alphabet = 'base64') => Buffer.from(text).toString(alphabet);
const unitEscaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const wrapped = (text) => text.replace(/.{8}/g, '$&\r\n');
const references = (text, pattern, spell) =>
  text.replace(pattern, (character) => `&#${spell(character.codePointAt(0))};`);
const XML = { '&': '&amp;', '"': '&quot;', "'": '&apos;', '<': '&lt;', '>': '&gt;' };
const HTML = { ...XML, '+': '&plus;', '/': '&sol;', '\\': '&bsol;', '?': '&quest;', ö: '&ouml;', '€': '&euro;' };
const named = (text, names) => text.replace(/[^]/g, (character) => names[character] ?? character);

const ENCODINGS = {
  'as it is': (secret) => secret,
  JSON: (secret) => JSON.stringify(secret),
  'JSON with escaped slashes': (secret) => JSON.stringify(secret).replaceAll('/', '\\/'),
  'JSON in ASCII': (secret) => JSON.stringify(secret).replace(/[^ -~]/g, unitEscaped),
  'JSON with every character escaped': (secret) => secret.replace(/[^]/g, unitEscaped),
  'JSON after a run of backslashes': (secret) => JSON.stringify('\\'.repeat(200) + secret),
  'percent-encoded': encodeURIComponent,
  'percent-encoded in part': encodeURI,
  'percent-encoded in full, in lower case': (secret) => hex(secret).replace(/../g, '%$&'),
  'a form': (secret) => new URLSearchParams({ key: secret }).toString(),
  hex,
  'hex in upper case': (secret) => hex(secret).toUpperCase(),
  'hex in lines': (secret) => wrapped(hex(secret)),
  'base64 in lines': (secret) => wrapped(base64(secret)),
  'base64 in lines in JSON': (secret) => JSON.stringify(wrapped(base64(secret))),
  XML: (secret) => named(secret, XML),
  'HTML with names': (secret) => named(secret, HTML),
  'decimal references': (secret) => references(secret, /\W/gu, String),
  'hex references': (secret) => references(secret, /\W/gu, (code) => `x${code.toString(16).toUpperCase()}`),
  'padded references for every character': (secret) =>
    references(secret, /[^]/gu, (code) => `${code}`.padStart(7, '0')),
  'HTML in JSON': (secret) => JSON.stringify(references(secret, /[^]/gu, String)).replace(/&/g, unitEscaped),
  'JSON with every character escaped, in JSON': (secret) => JSON.stringify(secret.replace(/[^]/g, unitEscaped)),
  'JSON with every character escaped, in a URL': (secret) => encodeURIComponent(secret.replace(/[^]/g, unitEscaped)),
  'XML in XML': (secret) => named(named(secret, XML), XML),
  'JSON in XML': (secret) => named(JSON.stringify(secret), XML),
  'base64 in HTML': (secret) => named(base64(secret), HTML),
  'a URL in HTML': (secret) => named(encodeURI(secret), HTML),
  'UTF-16 in JSON': (secret) => JSON.stringify([...secret].join('\0')),
  'base64 in a URL': (secret) => encodeURIComponent(base64(secret)),
};
for (const alphabet of ['base64', 'base64url']) {
  for (const before of ['', 'u', 'u:']) {
    for (const after of ['', '\xff']) {
      const name = `${alphabet} between ${JSON.stringify([before, after])}`;
      ENCODINGS[name] = (secret) => base64(before + secret + after, alphabet);
    }
  }
}

// The runs of ? and > give + and / in base64, at every alignment.
const SECRETS = ['sk-live-4f9a8b7c', 'n"a\\b/c d+e%41&???>>>', 'tök€n-😀-x', 'first\r\nsecond\tline', 'abcde'];

function sees(secrets, text, cuts = []) {
  const scanner = reflectionScanner(secrets);
  const bytes = Buffer.from(text);
  return [0, ...cuts].map((start, index) => scanner.sees(bytes.subarray(start, cuts[index]))).at(-1);
}

describe.each(Object.entries(ENCODINGS))('%s', (_, encode) => {
  test.each(SECRETS)('%j is seen whole, cut at any byte, and byte by byte', (secret) => {
    const text = `${'.'.repeat(200)}${encode(secret)}.`;
    const offsets = [...Buffer.from(text).keys()];
    expect(sees([secret], text)).toBe(true);
    expect(offsets.filter((offset) => !sees([secret], text, [offset]))).toEqual([]);
    expect(sees([secret], text, offsets)).toBe(true);
  });

  test.each(SECRETS)('%j is not seen when one character differs', (secret) => {
    expect(sees([secret], encode(`${secret.slice(0, 2)}#${secret.slice(3)}`))).toBe(false);
  });

  test('any secret is seen in any chunks', () => {
    const secrets = fc.string({ unit: 'grapheme', minLength: 8 }).filter((secret) => secret === secret.trim());
    const property = fc.property(secrets, fc.array(fc.nat()), (secret, points) => {
      const text = `log: ${encode(secret)} end`;
      const cuts = points.map((point) => point % Buffer.byteLength(text)).sort((a, b) => a - b);
      return sees([secret], text, cuts);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe.each([
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('%s', (_, encode) => {
  test.each(SECRETS)('%j is seen whole, cut at any byte and byte by byte, and a near miss is not', (secret) => {
    const bytes = encode(`\ufeff${'.'.repeat(400)}${secret}.`);
    const offsets = [...bytes.keys()];
    expect(offsets.filter((offset) => !sees([secret], bytes, [offset]))).toEqual([]);
    expect(sees([secret], bytes, offsets)).toBe(true);
    expect(sees([secret], encode(`${secret.slice(0, 2)}#${secret.slice(3)}`))).toBe(false);
  });

  test.each(Object.entries(ENCODINGS))('a secret is seen as %s within it', (_, spell) => {
    const bytes = encode(spell(SECRETS[1]));
    expect(sees([SECRETS[1]], bytes, [...bytes.keys()])).toBe(true);
  });
});

test('a secret that looks like a character reference is seen as it is, and escaped', () => {
  for (const text of ['a&amp;b&#43;c', 'a&amp;amp;b&amp;#43;c']) expect(sees(['a&amp;b&#43;c'], text)).toBe(true);
});

test('the answer turns at the chunk that completes the secret, and stays', () => {
  const scanner = reflectionScanner(['other-secret', 'sk-live-4f9a']);
  const chunks = ['sk-live', '', '-4f9', 'a', '.'.repeat(1000), '.'];
  expect(chunks.map((chunk) => scanner.sees(Buffer.from(chunk)))).toEqual([false, false, false, true, true, true]);
});

test('a secret is seen among bytes that are not text', () => {
  expect(sees(['sk-live'], [0xff, 0xe2, ...Buffer.from('sk-live'), 0x80, 0])).toBe(true);
});

test('a secret is seen without the line end that it was stored with', () => {
  expect(sees(['sk-live-4f9a\n'], 'key=sk-live-4f9a;')).toBe(true);
});

test('only the bytes of a view are read, and not the rest of its buffer', () => {
  expect(reflectionScanner(['sk-live']).sees(Buffer.from('sk-live and more').subarray(1))).toBe(false);
});

test.each([[[]], [['']], [[' \n']], [['\0']]])('%j matches nothing', (secrets) => {
  expect(sees(secrets, 'any \n output')).toBe(false);
});

test('broken escapes are only text', () => {
  expect(
    sees(['sk-live'], '\\ud800 \\u12 %zz %f &#; &#x110000; &#xD800; &#99999999999999999999; &constructor; & \\'),
  ).toBe(false);
});

test.each([
  ['JSON within JSON', 'sk/"Live+0123456789', (key) => JSON.stringify(JSON.stringify({ key }))],
  ['JSON with escaped slashes within JSON', 'sk/Live+0123456789', (key) => JSON.stringify(key.replace('/', '\\/'))],
  ['a URL within a URL', 'sk/Live+0123456789', (key) => encodeURIComponent(encodeURIComponent(key))],
  ['a header that was read as Latin-1', 'pässword-0123456789', (key) => Buffer.from(key).toString('latin1')],
])('sees a credential in %s', (_, key, echo) => {
  expect(reflectionScanner([key]).sees(Buffer.from(echo(key)))).toBe(true);
});

describe('what is cleared to be shown early', () => {
  beforeEach(() => jest.useFakeTimers({ doNotFake: ['performance'] }));
  afterEach(() => jest.useRealTimers());

  /** All that has been cleared after each step, which is a chunk or a number of milliseconds. */
  function courseOf(credentials, ...steps) {
    let cleared = '';
    const scanner = reflectionScanner(credentials, (chunk) => (cleared += Buffer.from(chunk).toString()));
    return steps.map((step) => {
      if (typeof step === 'number') jest.advanceTimersByTime(step);
      else scanner.sees(Buffer.from(step));
      return cleared;
    });
  }
  const clearedOf = (credentials, ...steps) => courseOf(credentials, ...steps).at(-1);

  test('is everything where there is no credential', () => {
    expect(clearedOf([], 'a', 'b')).toBe('ab');
  });

  test.each(['utf8', 'hex', 'base64'])('has no part of one in %s, wherever that is split', (encoding) => {
    const spelt = Buffer.from('hunter2-Secret').toString(encoding);
    const [before, after] = ['.'.repeat(500), '!'.repeat(500)];
    for (let at = 0; at <= spelt.length; at += 1)
      expect(clearedOf(['hunter2-Secret'], before, spelt.slice(0, at), spelt.slice(at) + after, after)).toMatch(
        /^\.+$/,
      );
  });

  test('has each line once it has settled, and no younger one with it', () => {
    expect(courseOf(['hunter2-Secret'], 'compiling\n', 249, 'linking\r', 1, 250)).toEqual([
      ...['', '', ''],
      'compiling\n',
      'compiling\nlinking\r',
    ]);
  });

  test('has no line while the stream stands within the next', () => {
    expect(courseOf(['hunter2-Secret'], 'a\nb', 9000, '\n', 250)).toEqual(['', '', '', 'a\nb\n']);
  });

  test.each(['utf8', 'hex', 'base64'])('has no part of one in %s, wrapped at any width', (encoding) => {
    const spelt = Buffer.from('hunter2-Secret').toString(encoding);
    for (let width = 1; width <= spelt.length; width += 1) {
      const lines = spelt.match(new RegExp(`.{1,${width}}`, 'g')).flatMap((line) => [`${line}\n`, 5]);
      expect(clearedOf(['hunter2-Secret'], 'ready\n', 250, ...lines, 9000, '!'.repeat(500))).toBe('ready\n');
    }
  });

  test('has no line of one that has several, however slowly they come', () => {
    expect(clearedOf(['first-line\nsecond-line'], 'first-line\n', 9000, 'second-line\n', 9000)).toBe('');
  });

  const stepsOf = (...chunks) => fc.array(fc.constantFrom(...chunks, '\n', '\\', '\r', '.'.repeat(90), 100, 250));

  test('is the stream in order, with nothing twice', () => {
    const property = fc.property(stepsOf('hunt', 'x\n'), (steps) => {
      const text = steps.filter((step) => typeof step === 'string').join('');
      expect(clearedOf(['hunter2-Secret'], ...steps, '\n', 500)).toBe(`${text}\n`);
    });
    fc.assert(property, { seed: 1 });
  });

  test('is the same at each moment for a right guess and a wrong one', () => {
    const property = fc.property(stepsOf('h', 'hunt', 'hunter2-Secre\n', hex('hunter'), base64('hunter')), (steps) => {
      expect(courseOf(['hunter2-Secret'], ...steps)).toEqual(courseOf(['quite-another!'], ...steps));
    });
    fc.assert(property, { seed: 1 });
  });
});

test.each(Object.entries(ENCODINGS))('finds a credential amid a long text, which is sifted first: %s', (_, encode) => {
  const padding = '(a) \\< %4 &b; '.repeat(400);
  expect(SECRETS.filter((secret) => !sees([secret], padding + encode(secret) + padding))).toEqual([]);
  expect(sees(SECRETS, padding + padding)).toBe(false);
});

test('a text that is sifted gives the same answer as one that is too short for that', () => {
  const byteWise = (text) => hex(text).replace(/../g, '%$&');
  const spellings = [
    (text) => text,
    (text) => `${text}\r\n`,
    (text) => `${text}\\n`,
    (text) => `\\${text}`,
    (text) => named(text, HTML),
    (text) => references(text, /[^]/gu, String),
    (text) => text.replace(/[^]/g, unitEscaped),
    byteWise,
    (text) => named(byteWise(text), { '%': '&percnt;' }),
    (text) => named(text, HTML).replaceAll('&', '\\u0026'),
  ];
  const noise = fc.string({ unit: fc.constantFrom(...'\\&#;%u04a (."é\n\0'), maxLength: 6 });
  const secrets = fc.oneof(
    fc.constantFrom(...SECRETS, '≫⃒≫⃒', '€', 'a]^-z'),
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 }),
  );
  const forms = fc.constantFrom((text) => text, base64, hex, encodeURIComponent);
  const choices = fc.array(fc.constantFrom(...spellings), { minLength: 1, maxLength: 4 });
  const padding = '\x01'.repeat(5000);
  const answers = { true: 0, false: 0 };
  const property = fc.property(secrets, forms, choices, noise, noise, (secret, form, spells, before, after) => {
    const spelt = [...form(secret)].map((character, at) => spells[at % spells.length](character));
    const text = before + spelt.join('') + after;
    fc.pre(Buffer.byteLength(text) < 4096);
    const isSeen = sees([secret], text);
    answers[isSeen] += 1;
    return sees([secret], padding + text) === isSeen && sees([secret], text + padding) === isSeen;
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(Math.min(answers.true, answers.false)).toBeGreaterThan(50);
});

test('one chunk may hold megabytes of base64, as a message with an image does', () => {
  const image = 'QUJD'.repeat(3_000_000);
  expect([sees([SECRETS[0]], image), sees([SECRETS[0]], image + SECRETS[0])]).toEqual([false, true]);
});
