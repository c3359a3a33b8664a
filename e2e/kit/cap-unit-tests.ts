import { capThisProcess } from './capped.ts';

capThisProcess();
