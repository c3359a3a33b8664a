export { binaryTypeOf, declaredContent } from './binary.ts';
export { charsetOfXml, decodeDocument, decoderFor, isCharset, refuseWideText, requireDecodable } from './encoding.ts';
export { readApart } from './read-apart.ts';
export { outputReader } from './reader.ts';
export type { OutputReader } from './reader.ts';
export type { Found } from './cut.ts';
