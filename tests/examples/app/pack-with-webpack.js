// Usage: node pack-with-webpack.js MODE FOLDER
import { resolve } from 'node:path';
import webpack from 'webpack';

const [mode, folder] = process.argv.slice(2);
webpack({ mode, entry: './main.js', output: { path: resolve(folder) } }, (error, stats) => {
  if (error) throw error;
  if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString('errors-warnings'));
});
