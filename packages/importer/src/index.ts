export { importMcp } from './mcp/import.ts';
export { traitsOfServer } from './mcp/traits.ts';
export { importOpenApi } from './openapi/import.ts';
export type { ImportReport } from './report.ts';
export { keep } from './project/keep.ts';
export { appending, readSettings } from './project/settings.ts';
