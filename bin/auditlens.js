#!/usr/bin/env node
// Runs the bundle from V8's code cache, which saves a fifth of a start, where that is safe.
const { join } = require('node:path');
const { runProgram } = require('./code-cache.js');

runProgram(join(__dirname, '..', 'dist'));
