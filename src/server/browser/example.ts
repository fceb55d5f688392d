/** Made up, and reports no real study. */
export const EXAMPLE = `Loss of PTEN sensitizes human breast cancer cells to inhibition of ERK1/2.

Phosphatase and tensin homolog (PTEN) restrains growth signalling and is often lost in patients whose tumours express the estrogen receptor. We silenced PTEN in human breast cancer cell lines and measured reactive oxygen species (ROS). The cells had more phosphorylated AKT1 and ERK1/2, and secreted MMP-2 and -9. Inhibiting MEK restored p53, induced p21 and raised ROS, whereas tumor necrosis factor-α (TNF-α) had no effect.`;
