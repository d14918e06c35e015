import type { NextConfig } from 'next';

const config: NextConfig = {
  output: 'export',
  agentRules: false,
  devIndicators: false,
  // `npm run typecheck` does that, for the server too.
  typescript: { ignoreBuildErrors: true },
  // Otherwise Next guesses the root from lock files in the folders above.
  turbopack: { root: process.cwd() },
};

export default config;
