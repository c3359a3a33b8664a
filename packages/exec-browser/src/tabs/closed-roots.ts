import type { Protocol } from 'devtools-protocol';
import type { Channel } from '../chromium/connection.ts';

const MAY_HAVE_ANY = /shadowrootmode="closed"|<iframe/;

/**
 * Hands a document's kit the closed shadow roots that the parser has made, which only the protocol can reach. Those that
 * scripts make are open to it already. Says whether the document was whole, so that no more can come.
 */
export async function shareClosedRoots(channel: Channel, kit: string, executionContextId: number): Promise<boolean> {
  const evaluate = (expression: string): Promise<Protocol.Runtime.EvaluateResponse> =>
    channel.send('Runtime.evaluate', { expression, contextId: executionContextId });
  const [state, page] = await Promise.all([evaluate('document.readyState'), evaluate('document')]);
  const { objectId } = page.result;
  // The HTML costs far less than the tree.
  const { outerHTML } = await channel.send('DOM.getOuterHTML', { objectId, includeShadowDOM: true });
  if (MAY_HAVE_ANY.test(outerHTML)) {
    const { node } = await channel.send('DOM.describeNode', { objectId, depth: -1, pierce: true });
    const share = async (backendNodeId: number): Promise<unknown> => {
      const { object } = await channel.send('DOM.resolveNode', { backendNodeId, executionContextId });
      const functionDeclaration = 'function (root) { this.closedRoots.set(root.host, root) }';
      return channel.send('Runtime.callFunctionOn', {
        functionDeclaration,
        objectId: kit,
        arguments: [{ objectId: object.objectId }],
      });
    };
    await Promise.allSettled(closedRootsIn(node).map(share));
  }
  return state.result.value === 'complete';
}

function closedRootsIn(top: Protocol.DOM.Node): number[] {
  const nodes = [top];
  for (const { children = [], shadowRoots = [], contentDocument = [] } of nodes)
    for (const inner of [children, shadowRoots, contentDocument].flat()) nodes.push(inner);
  return nodes.filter(({ shadowRootType }) => shadowRootType === 'closed').map(({ backendNodeId }) => backendNodeId);
}
