import { declaresPrefetch } from '../network/prefetch.js';
import type { Agent } from './agent.js';
import { createAgent } from './agent.js';
import { watchAnimations } from './animations.js';
import { standInForBlocked } from './blocked-features.js';
import { watchChannels } from './channels.js';
import { createClock } from './clock.js';
import { createContentGauge } from './content.js';
import { createFastForward } from './fast-forward.js';
import { createFrames } from './frames.js';
import { pretendImagesLoad } from './images.js';
import { createLateTimers } from './late-timers.js';
import { watchLazyContent } from './lazy-content.js';
import { watchNetwork } from './network.js';
import { createPendingWork } from './pending-work.js';
import { withholdPrefetches } from './prefetches.js';
import { createReader } from './reader.js';
import { createScroller } from './scroller.js';
import { watchStorage } from './storage.js';
import { watchTasks } from './tasks.js';
import { watchTimers } from './timers.js';
import type { PageSettings } from './types.js';

export const AGENT_KEY = 'reprise.agent';
/** The console message by which a page asks for a frame. */
export const FRAME_SIGNAL = 'reprise.frame';
/** Pages declare globals of these names for ends of their own, such as `var URL`, so the agent keeps the originals. */
const KEPT_GLOBALS = [
  'Boolean,Date,Error,Function,Intl,Map,Math,Number,Object,Promise,Proxy,Reflect,Set,String,Symbol,WeakMap,WeakSet',
  'Element,Event,EventSource,EventTarget,FormData,HTMLSlotElement,HTMLTemplateElement,MutationObserver',
  'AbortController,Headers,Request,Response,URL,URLSearchParams,WebSocket,getComputedStyle,history,performance',
].join();
const parts = {
  createClock,
  createContentGauge,
  createFastForward,
  createFrames,
  createLateTimers,
  createPendingWork,
  createReader,
  createScroller,
  declaresPrefetch,
  pretendImagesLoad,
  standInForBlocked,
  watchAnimations,
  watchChannels,
  watchLazyContent,
  watchNetwork,
  watchStorage,
  watchTasks,
  watchTimers,
  withholdPrefetches,
};

export type Parts = typeof parts;

/** The script that runs in every document before the page's own. */
export function initScript(settings: PageSettings): string {
  const sources = Object.entries(parts).map(([name, part]) => `${name}: ${part}`);
  const agent = `(${createAgent})({${sources}}, ${JSON.stringify(settings)}, '${FRAME_SIGNAL}')`;
  const install = `'${AGENT_KEY}' in window || Object.defineProperty(window, '${AGENT_KEY}', { value: Object.freeze(${agent}) })`;
  return `((${KEPT_GLOBALS}) => void (${install}))(${KEPT_GLOBALS});`;
}

/** An expression that calls the agent. The argument goes as JSON, so text from a page stays text. */
export function agentCall<Name extends keyof Agent>(name: Name, ...args: Parameters<Agent[Name]>): string {
  const given = args.map((argument) => JSON.stringify(argument) ?? 'undefined');
  return `window[${JSON.stringify(AGENT_KEY)}].${name}(${given})`;
}
