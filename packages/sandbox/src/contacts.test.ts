import { Contacts } from './contacts.ts';

test('after 1,000 hosts a new one is not admitted, and takes one more record', () => {
  const note = jest.fn();
  const contacts = new Contacts({ note }, { server: 's' });
  for (let n = 0; n < 1500; n += 1) contacts.hear(`h${n}.invalid:80`, 'refused');
  expect([contacts.admits('h0.invalid:80'), contacts.admits('new.invalid:80')]).toEqual([true, false]);
  expect(note).toHaveBeenCalledTimes(1001);
  expect([contacts.takeRefused().length, contacts.takeRefused()]).toEqual([20, []]);
});
