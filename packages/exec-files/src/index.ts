import { faultsOf, fileShape } from './section.ts';
import { fileTool } from './tool.ts';

export const fileExecutor = {
  section: 'file',
  shape: fileShape,
  opensFiles: true,
  faults: faultsOf,
  tool: fileTool,
} as const;
