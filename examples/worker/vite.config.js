// Vite's default format for a worker can hold neither a dynamic import nor a top-level await.
export default { worker: { format: 'es' } };
