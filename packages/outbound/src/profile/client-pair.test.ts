import { createPrivateKey } from 'node:crypto';
import { inspect } from 'node:util';
import { makeCertificates } from '#kit/certificates.ts';
import { Scratch } from '#kit/scratch.ts';
import { readProfile } from './profile.ts';

const project = new Scratch();
makeCertificates(project.dir, { client: ['client.test'] });
const encrypted = (type) =>
  createPrivateKey(project.read('client.key')).export({ type, format: 'pem', cipher: 'aes-256-cbc', passphrase: 'p' });
project.write({
  'pkcs8.key': encrypted('pkcs8'),
  'sec1.key': encrypted('sec1'),
  'chain.pem': project.read('client.pem') + project.read('test-ca.pem'),
  'reversed.pem': project.read('test-ca.pem') + project.read('client.pem'),
});

const read = (cert, key) =>
  readProfile({
    path: project.path('symbiont.toml'),
    text: `[outbound]
schema_version = 1
tenant = "t"
workspace = "w"
[outbound.capabilities.read]
tool = "read"
origin = "https://api.example.com"
method = "GET"
path_prefix = "/"
${cert ? `client_cert = "${cert}"` : ''}
${key ? `client_key = "${key}"` : ''}`,
  });
const [CERT_LINE, KEY_LINE] = [10, 11];

test('a capability has its chain and its key, and the key is not shown when it is logged', () => {
  const capability = read('chain.pem', 'client.key').value.capabilities.get('read');
  const { cert, key } = capability.client;
  expect([cert, key]).toEqual([project.read('chain.pem'), project.read('client.key')]);
  expect(inspect(capability) + JSON.stringify(capability)).not.toContain('PRIVATE KEY');
});

test.each([
  ['absent.pem', 'client.key', CERT_LINE, 'absent.pem is not a readable PEM certificate'],
  ['client.key', 'client.key', CERT_LINE, 'client.key is not a readable PEM certificate'],
  ['client.pem', 'pkcs8.key', KEY_LINE, 'pkcs8.key is encrypted'],
  ['client.pem', 'sec1.key', KEY_LINE, 'sec1.key is encrypted'],
  ['client.pem', 'absent.key', KEY_LINE, 'absent.key is not a readable PEM private key'],
  ['client.pem', 'client.pem', KEY_LINE, 'client.pem is not a readable PEM private key'],
  ['client.pem', 'test-ca.key', KEY_LINE, 'test-ca.key is not the key of the certificate'],
  ['reversed.pem', 'client.key', KEY_LINE, 'client.key is not the key of the certificate'],
  ['client.pem', undefined, CERT_LINE, 'go together'],
  [undefined, 'client.key', KEY_LINE, 'go together'],
])('%s with the key %s leaves no profile', (cert, key, line, words) => {
  expect(read(cert, key)).toEqual({
    diagnostics: [expect.objectContaining({ line, message: expect.stringContaining(words) })],
  });
});
