import type { Ajv, CodeKeywordDefinition, KeywordCxt } from 'ajv';

/** Ajv keeps the errors of every item that `contains` passes over, which for a long list is gigabytes. This drops them. */
export function mendContains(ajv: Pick<Ajv, 'getKeyword' | 'removeKeyword'>): void {
  const stock = ajv.getKeyword('contains') as CodeKeywordDefinition;
  const code = (context: KeywordCxt): void => {
    const checkItem = context.subschema.bind(context);
    context.subschema = (...item) => {
      const checked = checkItem(...item);
      context.reset();
      return checked;
    };
    stock.code(context);
  };
  ajv.removeKeyword('contains').addKeyword({ ...stock, code });
}
