export type { Loaded } from '@toolclad/contract/internal';
export { jsonFault } from './json-fault.ts';
export { diagnosticAtKey } from './locate.ts';
export { Place } from './place.ts';
export type { KeyPath, PlacedFinding } from './place.ts';
export {
  anyValue,
  choice,
  described,
  either,
  flag,
  integer,
  jsonValue,
  lazy,
  list,
  number,
  positive,
  refined,
  text,
} from './shape.ts';
export type { Shape, ValueOf } from './shape.ts';
export { charset, decodeDocument, decodeSourceFile, readSourceFile } from './source-file.ts';
export { record, table } from './table.ts';
export type { TableOf } from './table.ts';
export { readToml } from './toml.ts';
export { comment, document, section } from './toml-writer.ts';
export type { Fields } from './toml-writer.ts';
