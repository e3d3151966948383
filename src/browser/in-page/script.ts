import { createAgent } from './agent.js';
import { pretendImagesLoad } from './images.js';
import { watchNetwork } from './network.js';
import { createPendingWork } from './pending-work.js';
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
  createPendingWork,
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
  const work = use.createPendingWork();
  const networkFacts = use.watchNetwork(work);
  use.watchTimers(work);
  use.watchTasks(work);
  const agent = use.createAgent({
    work,
    networkFacts,
    reader: use.createReader(),
    scroll: use.createScroller(work),
    hasTouchedStorage: use.watchStorage(work, settings),
    reportImages: settings.imagesAreOff ? use.pretendImagesLoad(work) : undefined,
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
