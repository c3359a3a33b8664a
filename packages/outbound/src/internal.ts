// For the other packages and the CLI. It may change in any release.
export * from './index.ts';
export { allowanceRefusal, quotaOf } from './admission.ts';
export { carriesCredential, headerFault, pathFault } from './ceiling.ts';
export { openProfile, sealed } from './profile/profile.ts';
export { MOST_CAPABILITIES, originFault, profileShape } from './profile/shape.ts';
