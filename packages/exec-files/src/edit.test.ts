import { edited } from './edit.ts';

const edit = (text, old_text, new_text) => edited(text, { path: 'a.txt', old_text, new_text });

test.each([
  ['LF', 'a\nb\nc\n', 'a\nb', 'a\nx\ny', 'a\nx\ny\nc\n'],
  ['LF text in a CRLF file', 'a\r\nb\r\nc\r\n', 'b\nc\n', 'x\ny\nz\n', 'a\r\nx\r\ny\r\nz\r\n'],
  ['CRLF text in an LF file', 'a\nb\n', 'a\r\nb', 'b\r\na', 'b\na\n'],
  ['a CR file', 'a\rb\r', 'a\nb', 'x\ny', 'x\ry\r'],
  ['a last line with no end', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
  ['text that starts at a line end', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
  ['mixed line ends', 'a\nb\r\nc\nd\r\n', 'a\nb\nc\nd', 'a\nx\ny\nc\nd', 'a\nx\r\ny\r\nc\nd\r\n'],
  ['a file of one line', 'a', 'a', 'a\r\nb', 'a\r\nb'],
  ['a byte-order mark', '\ufeffa\n', 'a\n', '', '\ufeff'],
  ['a mark that was copied', '\ufeffa\n', '\ufeffa', 'b', '\ufeffb\n'],
  ['dollar signs', 'a', 'a', "$& $' $$", "$& $' $$"],
  ['half a pair in common', '😀', '😀', '😁', '😁'],
])('edits with %s', (_, text, old_text, new_text, expected) => {
  expect(edit(text, old_text, new_text)).toBe(expected);
});

test.each([
  ['a\n', 'b', 'is not in'],
  ['aaa', 'aa', 'lines 1 and 1'],
  ['x\na\r\nb\na\nb', 'a\nb', 'lines 2 and 4'],
])('refuses to edit %j at %j', (text, old_text, message) => {
  expect(() => edit(text, old_text, 'new')).toThrow(message);
});
