export { parseAddress, parseHostName, parseRange } from './address.ts';
export type { IpRange } from './address.ts';
export { classifyAddress } from './classify.ts';
/** @public */
export type { AddressClass } from './classify.ts';
export { Client, sendOnce } from './client.ts';
export type { Interruption, Receiver } from './client.ts';
export { addressRefusal } from './connect.ts';
export type { Network } from './connect.ts';
export { decoderFor } from './decoder.ts';
export type { Decoder } from './decoder.ts';
export { openEgressProxy, openEgressSocket } from './egress-proxy.ts';
export type { EgressRules } from './egress-proxy.ts';
export { cappedResponse, guardedFetch } from './fetch.ts';
export { parseHostEntry, reachUnder } from './host-list.ts';
export { directRoute, hostOf, LARGEST_HEAD } from './route.ts';
export type { Destination, OutboundRequest, Route } from './route.ts';
