// For the other packages and the CLI. It may change in any release.
export * from './index.ts';
export { compileType, orNull } from './argument-type.ts';
export { canonicalText } from './base-type.ts';
export { constraintFields, greatest, least } from './constraints.ts';
export { customTypesSchema } from './custom-types.ts';
export { compileExpression } from './pattern.ts';
export type { Expression } from './pattern.ts';
export { linearPattern } from './schema-pattern.ts';
export { METACHARACTER } from './text-types.ts';
