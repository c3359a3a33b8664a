// Run by scripts/pictures. It is no test, but the kit needs jest.
import { signIn, startVisitors } from '../kit/console.ts';
import { PERMIT_ALL, REPOSITORY, Scratch } from '../kit/scratch.ts';
import { connectOverHttp, createToken, startService } from '../kit/service.ts';
import { serve } from '../kit/sites.ts';

declare const test: (name: string, work: () => Promise<void>) => void;

const manifestFor = (origin: string): string => `
  [tool]
  name = "refund_order"
  description = "Refund an order, in full or in part."
  risk_tier = "high"
  human_approval = true
  [args]
  order = { type = "integer", required = true }
  cents = { type = "integer", required = true }
  note = { type = "literal_text", required = true }
  [http]
  method = "POST"
  url = "${origin}/orders/{order}/refunds"
  headers = { content-type = "application/json" }
  body_template = '{"cents":{cents},"note":"{note}"}'`;

test('the picture of the console', async () => {
  const { origin } = await serve({ '/orders/1039/refunds': '{}' });
  const project = new Scratch({ ...PERMIT_ALL, 'tools/refund_order.clad.toml': manifestFor(origin) });
  const { url } = await startService(project);
  const agent = await connectOverHttp(url, await createToken(project, 'agent', 'support'));
  const page = await (await startVisitors()).visit(url, { viewport: { width: 1000, height: 860 } });
  await signIn(page, await createToken(project, 'operator', 'Ada'));
  async function refund(order: number, cents: number, note: string): Promise<void> {
    agent.callTool({ name: 'refund_order', arguments: { order, cents, note } }).catch(() => undefined);
    await page.getByText(note).first().waitFor();
  }
  const approve = page.getByRole('button', { name: 'Approve' });

  await refund(1039, 1200, 'Charged twice.');
  await approve.click();
  await page
    .getByRole('article')
    .getByText(/Approved by Ada.*ran/)
    .waitFor();
  await refund(1042, 4900, 'The parcel arrived damaged.');
  await refund(1043, 2500, 'It never arrived.');
  await approve.click({ trial: true });
  await page.mouse.click(5, 400);
  await page.screenshot({ path: `${REPOSITORY}/docs/images/console.png` });
});
