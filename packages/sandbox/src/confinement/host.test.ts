import { namespacesLack } from './host.ts';

test.each([
  [
    '/proc/sys/kernel/apparmor_restrict_unprivileged_userns',
    '1',
    /Ubuntu 24\.04/,
    /profile symbi "\/launcher" .* userns/,
  ],
  ['/.dockerenv', '', /Docker/, /seccomp=unconfined/],
  ['/proc/sys/user/max_user_namespaces', '0', /switched off/, /sysctl user\.max_user_namespaces=/],
  ['/proc/sys/user/max_user_namespaces', '100', /cannot be made \(EPERM\)/, /allow this user/],
])('a host whose %s is %j is told the cause and the fix', (file, text, cause, fix) => {
  const read = (path) => (path === file ? text : undefined);
  expect(namespacesLack('EPERM', '/launcher', read)).toEqual({
    cause: expect.stringMatching(cause),
    fix: expect.stringMatching(fix),
  });
});
