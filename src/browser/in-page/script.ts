import { createAgent } from './agent.js';
import { pretendImagesLoad } from './images.js';
import { createLedger } from './ledger.js';
import { watchNetwork } from './network.js';
import { createReader } from './reader.js';
import { createScroller } from './scroller.js';
import { watchStorage } from './storage.js';
import { watchTasks } from './tasks.js';
import { watchTimers } from './timers.js';
import type { Agent, PageSettings } from './types.js';

const AGENT_KEY = 'reprise.agent';
/** Pages declare globals of these names for ends of their own, such as `var URL`, so the agent keeps the originals. */
const KEPT_GLOBALS = [
  'Boolean,Date,Error,Function,Map,Math,Number,Object,Promise,Proxy,Reflect,Set,String,Symbol,WeakMap',
  'Element,Event,EventSource,EventTarget,FormData,HTMLSlotElement,HTMLTemplateElement,MutationObserver',
  'Request,URL,URLSearchParams,WebSocket,getComputedStyle,history,performance',
].join();
const parts = {
  createAgent,
  createLedger,
  createReader,
  createScroller,
  pretendImagesLoad,
  watchNetwork,
  watchStorage,
  watchTasks,
  watchTimers,
};

function install(use: typeof parts, settings: PageSettings, key: string): void {
  if (key in window) return;
  const ledger = use.createLedger();
  const networkFacts = use.watchNetwork(ledger);
  use.watchTimers(ledger);
  use.watchTasks(ledger);
  const agent = use.createAgent({
    ledger,
    networkFacts,
    reader: use.createReader(),
    scroll: use.createScroller(ledger),
    hasTouchedStorage: use.watchStorage(ledger, settings),
    reportImages: settings.imagesAreOff ? use.pretendImagesLoad(ledger) : undefined,
  });
  Object.defineProperty(window, key, { value: Object.freeze(agent) });
}

/** The script that runs in every document before the page's own. */
export function initScript(settings: PageSettings): string {
  const sources = Object.entries(parts).map(([name, part]) => `${name}: ${part}`);
  const call = `(${install})({${sources}}, ${JSON.stringify(settings)}, ${JSON.stringify(AGENT_KEY)})`;
  return `((${KEPT_GLOBALS}) => ${call})(${KEPT_GLOBALS});`;
}

/** An expression that calls the agent. The argument goes as JSON, so text from a page stays text. */
export function agentCall<Name extends keyof Agent>(name: Name, ...args: Parameters<Agent[Name]>): string {
  const given = args.map((argument) => JSON.stringify(argument) ?? 'undefined');
  return `window[${JSON.stringify(AGENT_KEY)}].${name}(${given})`;
}
