// Generated from the C library's source. To refresh it: BLESS=1 cargo test -p xtask csharp

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Bolas
{
    /// <summary>The game's own force, time seconds after launch. It returns an acceleration, which is held for a step. It is also called beside the path, so it should depend on its arguments alone.</summary>
    public delegate DVec ForceFn(DVec position, DVec velocity, double time);

    /// <summary>Like ForceFn, for a force that depends on the spin too. That is in rad/s, along z in 2D.</summary>
    public delegate DVec SpinForceFn(DVec position, DVec velocity, DVec spin, double time);

    /// <summary>Returns where the target is, time seconds after launch.</summary>
    public delegate DVec TargetPathFn(double time);

    /// <summary>Adds every shape that may reach into a vicinity, with Vicinity.Add. Adding more does no harm.</summary>
    public delegate void ShapesFn(Vicinity vicinity);

    /// <summary>Returns whether a ball meets a surface on a straight path, and fills in the first that it meets. One that it starts in touch with counts, at fraction 0, unless the ball is leaving it.</summary>
    public delegate bool SweepFn(SweepDef sweep, ref Surface surface);

    internal sealed unsafe partial class Callbacks
    {
        public void Clear()
        {
            PredictorForce = null;
            AimForce = null;
            PredictorSpinForce = null;
            AimTargetPath = null;
            GeometryShapes = null;
            GeometryAnswerSweep = null;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void RawForceFn(IntPtr context, DVec* position, DVec* velocity, double time, DVec* acceleration);

        public ForceFn? PredictorForce;
        static readonly RawForceFn KeptPredictorForce = RunPredictorForce;
        public static readonly IntPtr PredictorForcePointer = Marshal.GetFunctionPointerForDelegate(KeptPredictorForce);

        [MonoPInvokeCallback(typeof(RawForceFn))]
        static void RunPredictorForce(IntPtr context, DVec* position, DVec* velocity, double time, DVec* acceleration)
        {
            try
            {
                if (Call.Running.Failure == null) *acceleration = Of(context).PredictorForce!(*position, *velocity, time);
            }
            catch (Exception error)
            {
                Call.Running.Failure = error;
            }
        }

        public ForceFn? AimForce;
        static readonly RawForceFn KeptAimForce = RunAimForce;
        public static readonly IntPtr AimForcePointer = Marshal.GetFunctionPointerForDelegate(KeptAimForce);

        [MonoPInvokeCallback(typeof(RawForceFn))]
        static void RunAimForce(IntPtr context, DVec* position, DVec* velocity, double time, DVec* acceleration)
        {
            try
            {
                if (Call.Running.Failure == null) *acceleration = Of(context).AimForce!(*position, *velocity, time);
            }
            catch (Exception error)
            {
                Call.Running.Failure = error;
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void RawSpinForceFn(IntPtr context, DVec* position, DVec* velocity, DVec* spin, double time, DVec* acceleration);

        public SpinForceFn? PredictorSpinForce;
        static readonly RawSpinForceFn KeptPredictorSpinForce = RunPredictorSpinForce;
        public static readonly IntPtr PredictorSpinForcePointer = Marshal.GetFunctionPointerForDelegate(KeptPredictorSpinForce);

        [MonoPInvokeCallback(typeof(RawSpinForceFn))]
        static void RunPredictorSpinForce(IntPtr context, DVec* position, DVec* velocity, DVec* spin, double time, DVec* acceleration)
        {
            try
            {
                if (Call.Running.Failure == null) *acceleration = Of(context).PredictorSpinForce!(*position, *velocity, *spin, time);
            }
            catch (Exception error)
            {
                Call.Running.Failure = error;
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void RawTargetPathFn(IntPtr context, double time, DVec* position);

        public TargetPathFn? AimTargetPath;
        static readonly RawTargetPathFn KeptAimTargetPath = RunAimTargetPath;
        public static readonly IntPtr AimTargetPathPointer = Marshal.GetFunctionPointerForDelegate(KeptAimTargetPath);

        [MonoPInvokeCallback(typeof(RawTargetPathFn))]
        static void RunAimTargetPath(IntPtr context, double time, DVec* position)
        {
            try
            {
                if (Call.Running.Failure == null) *position = Of(context).AimTargetPath!(time);
            }
            catch (Exception error)
            {
                Call.Running.Failure = error;
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void RawShapesFn(IntPtr context, IntPtr vicinity);

        public ShapesFn? GeometryShapes;
        static readonly RawShapesFn KeptGeometryShapes = RunGeometryShapes;
        public static readonly IntPtr GeometryShapesPointer = Marshal.GetFunctionPointerForDelegate(KeptGeometryShapes);

        [MonoPInvokeCallback(typeof(RawShapesFn))]
        static void RunGeometryShapes(IntPtr context, IntPtr vicinity)
        {
            try
            {
                if (Call.Running.Failure == null) Of(context).GeometryShapes!(new Vicinity(vicinity));
            }
            catch (Exception error)
            {
                Call.Running.Failure = error;
            }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte RawSweepFn(IntPtr context, Native.RawSweepDef* sweep, Surface* surface);

        public SweepFn? GeometryAnswerSweep;
        static readonly RawSweepFn KeptGeometryAnswerSweep = RunGeometryAnswerSweep;
        public static readonly IntPtr GeometryAnswerSweepPointer = Marshal.GetFunctionPointerForDelegate(KeptGeometryAnswerSweep);

        [MonoPInvokeCallback(typeof(RawSweepFn))]
        static byte RunGeometryAnswerSweep(IntPtr context, Native.RawSweepDef* sweep, Surface* surface)
        {
            try
            {
                if (Call.Running.Failure == null) return (byte)(Of(context).GeometryAnswerSweep!(new SweepDef(*sweep), ref *surface) ? 1 : 0);
            }
            catch (Exception error)
            {
                Call.Running.Failure = error;
            }
            return default;
        }
    }
}
