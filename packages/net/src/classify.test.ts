import { classifyAddress, isLocalhostName, isLoopbackHost } from './classify.ts';

const TABLE = {
  loopback: '127.0.0.0 127.255.255.255 ::1 ::ffff:7f00:1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::',
  private: `10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255 100.64.0.0 100.127.255.255
    fc00:: fdff::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:c0a8:101::1`,
  link_local: '169.254.0.0 169.254.255.255 fe80::1 febf::1',
  metadata:
    '169.254.169.254 ::ffff:a9fe:a9fe 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe:: fd00:ec2::254 100.100.100.200 168.63.129.16',
  reserved: `0.0.0.0 0.255.255.255 192.0.0.8 192.0.2.1 192.88.99.1 198.18.0.0 198.19.255.255 198.51.100.1 203.0.113.1
    224.0.0.0 255.255.255.255 :: ::7f00:1 100::1 2001::1 2001:db8::1 3fff::1 fec0::1 ff02::1 64:ff9b:1::1 5f00::1
    0x7f.1 2130706433 010.0.0.1 example.com fe80::1%eth0`,
  public: `1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0 169.253.255.255 169.255.0.0
    172.15.255.255 172.32.0.0 192.167.255.255 192.169.0.0 198.17.255.255 198.20.0.0 223.255.255.255 2606:4700::1
    2001:200::1 ::ffff:8.8.8.8 64:ff9b::808:808 2002:808:808::`,
};

test.each(Object.entries(TABLE))('classifies each %s address, up to the edge of its range', (kind, addresses) => {
  expect(addresses.split(/\s+/).filter((address) => classifyAddress(address) !== kind)).toEqual([]);
});

test.each([
  ['localhost', true, true],
  ['127.8.0.1', true, false],
  ['::1', true, false],
  ['[::1]', true, false],
  ['app.localhost', false, true],
  ['localhost.', false, true],
  ['64:ff9b::7f00:1', false, false],
  ['127.0.0.1.example.com', false, false],
  ['localhost.example.com', false, false],
  ['notlocalhost', false, false],
])('%s is surely this machine: %s, and a name kept for loopback: %s', (host, isSure, isKept) => {
  expect([isLoopbackHost(host), isLocalhostName(host)]).toEqual([isSure, isKept]);
});
