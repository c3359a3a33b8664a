import { ToolCladError } from '@toolclad/contract/internal';
import { domainOf } from '@toolclad/manifest/internal';
import type { BrowserDriver, PageView } from './driver.ts';
import { readFacts } from './page/reading.ts';
import type { Tab } from './tabs/tab.ts';

const LONGEST_URL = 2000;
const LOGIN_COOKIE = /sess|auth(?!or(?!i[sz]))|token|jwt|log(ged)?[_-]?in|remember|identity|(^|[^a-z])sid($|[^a-z])/i;
const FORGERY_COOKIE = /[cx]srf|forgery|verification/i;

/** Reads the page in a tab. Throws a `ToolCladError` if the user of a live browser has taken it out of the scope. */
export async function look(driver: BrowserDriver, tab: Tab): Promise<PageView> {
  const [facts, tabs, cookies] = await Promise.all([tab.read(readFacts), driver.tabs.list(), driver.cookies()]);
  const { unreachableUrl } = tab.loading;
  const url = unreachableUrl ?? facts.url;
  if (!driver.mayRead(url)) {
    const error = new ToolCladError({
      code: 'out_of_scope',
      message: "the tab has left the browser's scope",
      hint: 'It is not read. Navigate, or switch to another tab.',
    });
    driver.tabs.drop(tab, error);
    throw error;
  }
  const domain = domainOf(url);
  // Those of the whole host, or another path of the same site would look signed out.
  const own = cookies.filter(({ domain: of }) =>
    of.startsWith('.') ? `.${domain}`.endsWith(of) : [domain, `[${domain}]`].includes(of),
  );
  const state = {
    has_forms: facts.hasForms,
    is_authenticated: facts.offersSignOut || own.some(isLoginCookie),
    page_loaded: facts.loaded && domain !== '' && unreachableUrl === undefined,
    tab_count: tabs.length,
  };
  const title = driver.logins.hide(facts.title).slice(0, 300).toWellFormed();
  return { url: shownUrl(driver, url), title, domain, state };
}

export function shownUrl({ passwords, logins }: BrowserDriver, url: string): string {
  return logins.hide(passwords.hideInUrl(url)).slice(0, LONGEST_URL);
}

/** A guess, since no browser knows what a site takes for a login. */
export function isLoginCookie({ name, value }: { name: string; value: string }): boolean {
  return value !== '' && LOGIN_COOKIE.test(name) && !FORGERY_COOKIE.test(name);
}
