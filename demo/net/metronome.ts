// A hidden tab gets no frames and few timers, but its workers keep time.
setInterval(() => postMessage(0), 1000 / 60);
