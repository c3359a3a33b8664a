// peek.mjs
import { readFileSync } from 'node:fs';

console.log(`.env has ${readFileSync('.env').length} bytes`);
