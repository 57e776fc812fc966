// Usage: node pack-with-webpack.js MODE FOLDER
import { resolve } from 'node:path';
import webpack from 'webpack';

const [mode, folder] = process.argv.slice(2);
// Its advice on sizes is off, since scripts/check-size.js watches those. Any other warning fails.
const config = { mode, entry: './main.js', output: { path: resolve(folder) }, performance: false };
webpack(config, (error, stats) => {
  if (error) throw error;
  if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString('errors-warnings'));
});
