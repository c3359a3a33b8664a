// Preloaded into symbi, whose clock then starts at CLOCK_STARTS_AT, so that what a sample stored has not expired.
const RealDate = Date;
const shiftMs = RealDate.parse(process.env.CLOCK_STARTS_AT) - RealDate.now();
const now = () => RealDate.now() + shiftMs;

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, key) => (key === 'now' ? now : target[key]),
});
