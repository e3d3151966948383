import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { findOnPath, run } from './run.js';

const SERVICE_POLICY = '/usr/sbin/policy-rc.d';
const SERVICES = '/etc/init.d';
const SERVERS = ['nginx', 'apache2', 'redis-server'];

/** Installs Debian packages, which takes root, and says whether all of them went in. */
export function installWithApt(packages) {
  if (packages.length === 0) return true;
  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return false;

  console.error(`Installing with apt-get: ${packages.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const apt = (...args) => run('apt-get', ['-qq', '-o', 'DPkg::Lock::Timeout=120', ...args], { env });
  // Slim images tell dpkg to leave out /usr/share/doc, which is all that a documentation package holds.
  const keepDocs = (name) => `Dpkg::Options::=--path-include=/usr/share/doc/${name}*`;
  const install = (name) =>
    apt('install', '-y', '--reinstall', '--no-remove', '--no-install-recommends', '-o', keepDocs(name), name);

  apt('update');
  // One at a time, so that a package this release lacks does not keep the others out.
  return withoutStartingServices(() => packages.map(install).every(Boolean));
}

/** The tests start their own servers on loopback. Debian would start each on its public port, now and at boot. */
function withoutStartingServices(install) {
  const listServers = () =>
    (existsSync(SERVICES) ? readdirSync(SERVICES) : []).filter((name) => SERVERS.includes(name));
  const serversBefore = listServers();
  const hasOwnPolicy = existsSync(SERVICE_POLICY);
  // Ctrl-C still ends apt-get; this process has to live on to take the policy away.
  const exitAfterwards = () => process.exit(130);
  process.once('SIGINT', exitAfterwards);
  if (!hasOwnPolicy) writeFileSync(SERVICE_POLICY, '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  try {
    return install();
  } finally {
    if (!hasOwnPolicy) rmSync(SERVICE_POLICY);
    for (const name of listServers()) {
      if (!serversBefore.includes(name)) run('/usr/sbin/update-rc.d', [name, 'disable']);
    }
  }
}
