#!/usr/bin/env node
// Runs the bundle from V8's code cache, which saves a fifth of a start, where that is safe.
const { join } = require('node:path');
const { loadProgram } = require('./code-cache.js');

loadProgram(join(__dirname, '..', 'dist'))();
