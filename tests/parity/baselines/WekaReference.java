import java.io.BufferedReader;
import java.io.FileReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import weka.attributeSelection.ReliefFAttributeEval;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Version;

/**
 * Weka's answers, as JSON. METHOD is one of our classifiers' ids, or relieff, which takes no TEST.
 *
 * <pre>
 * answer METHOD (TRAIN TEST)...   the accuracy on each pair of files, or each file's weights
 * time METHOD TRAIN TEST          the median milliseconds after a warm-up, and the answer
 * </pre>
 */
public class WekaReference {
  static Instances read(String file) throws Exception {
    Instances data = new Instances(new BufferedReader(new FileReader(file)));
    data.setClassIndex(data.numAttributes() - 1);
    return data;
  }

  static Classifier classifier(String id) throws Exception {
    return switch (id) {
      case "svm" -> new weka.classifiers.functions.SMO();
      case "tree" -> new weka.classifiers.trees.J48();
      case "nb" -> new weka.classifiers.bayes.NaiveBayes();
      case "knn" -> new weka.classifiers.lazy.IBk();
      case "forest" -> Classifier.forName("weka.classifiers.trees.RandomForest", new String[] {"-I", "100"});
      default -> throw new IllegalArgumentException(id);
    };
  }

  static String accuracy(String id, Instances train, Instances test) throws Exception {
    Classifier model = classifier(id);
    model.buildClassifier(train);
    int right = 0;
    for (int row = 0; row < test.numInstances(); ++row) {
      if (model.classifyInstance(test.instance(row)) == test.instance(row).classValue()) ++right;
    }
    return String.valueOf(100.0 * right / test.numInstances());
  }

  static String reliefWeights(Instances data) throws Exception {
    ReliefFAttributeEval relief = new ReliefFAttributeEval();
    relief.buildEvaluator(data);
    double[] weights = new double[data.numAttributes() - 1];
    for (int f = 0; f < weights.length; ++f) weights[f] = relief.evaluateAttribute(f);
    return Arrays.toString(weights);
  }

  /** The work on the files that start at `args[first]`, which are read beforehand. */
  static Callable<String> work(String[] args, int first) throws Exception {
    Instances train = read(args[first]);
    if (args[1].equals("relieff")) return () -> reliefWeights(train);
    Instances test = read(args[first + 1]);
    return () -> accuracy(args[1], train, test);
  }

  public static void main(String[] args) throws Exception {
    List<String> answers = new ArrayList<>();
    List<Double> times = new ArrayList<>();
    if (args[0].equals("time")) {
      Callable<String> work = work(args, 2);
      answers.add(work.call());
      long begun = System.nanoTime();
      while (times.isEmpty() || System.nanoTime() - begun < 2e9) {
        long start = System.nanoTime();
        work.call();
        times.add((System.nanoTime() - start) / 1e6);
      }
      times = times.subList(times.size() / 2, times.size());  // The first half warms the compiler up.
      Collections.sort(times);
    } else {
      int files = args[1].equals("relieff") ? 1 : 2;
      for (int first = 2; first < args.length; first += files) answers.add(work(args, first).call());
    }
    String ms = times.isEmpty() ? "null" : times.get(times.size() / 2).toString();
    System.out.printf("{\"version\": \"%s\", \"ms\": %s, \"answers\": %s}%n", Version.VERSION, ms, answers);
  }
}
