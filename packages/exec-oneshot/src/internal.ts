// For the other packages and the CLI. It may change in any release.
export { commandTool } from './command/tool.ts';
export { checkBinding } from './http/binding.ts';
export { httpTool } from './http/tool.ts';
export type { Egress } from './http/send.ts';
export { callbackTool, nativeTool } from './native/tool.ts';
/** @public */
export type { NativeContext, NativeTool } from './native/tool.ts';
export { jsonSchemaOf } from './native/standard-schema.ts';
/** @public */
export type { StandardSchema } from './native/standard-schema.ts';
