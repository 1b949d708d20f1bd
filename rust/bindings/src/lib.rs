//! `wildodds._core`: converts arguments, releases the GIL, and holds no poker logic.

mod call;
mod plan;
mod score;
mod spot;
mod video_poker;

use pyo3::prelude::*;
use wildodds_core::Backend;

/// The back ends that this processor has, fastest first.
#[pyfunction]
fn backends() -> Vec<&'static str> {
    Backend::available().into_iter().map(Backend::name).collect()
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<plan::Plan>()?;
    module.add_class::<spot::Spot>()?;
    module.add_class::<spot::Sampler>()?;
    module.add_class::<spot::Enumerator>()?;
    module.add_class::<video_poker::Machine>()?;
    module.add_function(wrap_pyfunction!(backends, module)?)?;
    module.add_function(wrap_pyfunction!(score::score, module)?)
}
