import package::engine::member::Elapsed;

// For `time` below two periods. The subtraction is exact.
fn wrapOnce(time: f32, period: f32) -> f32 {
  return select(time, time - period, time >= period);
}

// (seconds · speed) mod period, by doubling and adding. Doubling is exact in floating point, so the error
// stays at a few last bits of the period however many days have passed.
fn wrappedProduct(seconds: u32, speed: f32, period: f32) -> f32 {
  var term = speed;
  var halvings = 0u;
  for (; term >= period; halvings++) { term *= 0.5; }
  for (; halvings > 0u; halvings--) { term = wrapOnce(2.0 * term, period); }
  var sum = 0.0;
  for (var bits = seconds; bits != 0u; bits >>= 1u) {
    sum = wrapOnce(sum + term * f32(bits & 1u), period);
    term = wrapOnce(2.0 * term, period);
  }
  return sum;
}

// Where a playhead that stood at `start` stands after `elapsed`. Curves hold their ends, so only loops wrap.
fn clipTime(start: f32, speed: f32, elapsed: Elapsed, duration: f32, loops: bool) -> f32 {
  let begun = start + speed * elapsed.fraction;
  if !loops || duration < 1e-6 { return begun + speed * f32(elapsed.seconds); }
  let direction = sign(speed * f32(elapsed.seconds));
  let time = begun + direction * wrappedProduct(u32(abs(elapsed.seconds)), abs(speed), duration);
  // A GPU's division may round to the wrong side of a whole number of laps.
  let inLap = time - duration * floor(time / duration);
  return wrapOnce(select(inLap, inLap + duration, inLap < 0.0), duration);
}
