// add.mjs
export const add = (a, b) => a + b;
