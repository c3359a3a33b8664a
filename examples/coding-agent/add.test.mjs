// add.test.mjs
import assert from 'node:assert';
import { add } from './add.mjs';

assert.equal(add(2, 3), 5);
